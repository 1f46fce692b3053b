"""The `campaign` command and the servers of its pages. Only the command is public."""
