"""The table in the browser: tables, their store, and the pages and sockets that reach them."""
