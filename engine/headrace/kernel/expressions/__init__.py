"""The nodes that expressions are built from, and the streams that they draw on."""
