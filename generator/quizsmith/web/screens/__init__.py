"""Each module is a group of screens, which the server finds by its `blueprint`."""
