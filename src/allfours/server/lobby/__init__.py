"""Where strangers find each other. None of it runs unless the server is started with `--lobby`."""
