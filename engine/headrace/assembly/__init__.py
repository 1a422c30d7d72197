"""From a checked model to the kernel's objects for one replication, and back to figures."""
