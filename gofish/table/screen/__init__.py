"""The full-screen table. `sitting` is its state, `picture` draws that, and `app` runs both."""
