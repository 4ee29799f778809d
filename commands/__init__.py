"""Commands parse, call a service and reply."""
