"""One writer a learning platform. Each module has `SUFFIX` and `write(title, pools)`."""
