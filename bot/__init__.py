"""The application: services, storage and the command line."""
