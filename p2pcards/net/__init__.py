"""The LAN: finding tables (`radar`) and talking to the laptops at one (`mesh`)."""
