"""The full-screen table: `app` turns keys into actions on a `controller`, and draws its `scene`."""
