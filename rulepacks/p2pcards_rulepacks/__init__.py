"""The games that ship with p2pcards. They import nothing of it but `p2pcards.api`."""
