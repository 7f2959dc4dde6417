"""The trio shell round a table: its sockets, its disk, its threads and its clock."""
