"""What the box keeps: the journal, its schema and migrations, backups, and the copy on a stick."""
