"""The full-screen table: `app` turns keys into actions on a `sitting`, and draws its `scene`."""
