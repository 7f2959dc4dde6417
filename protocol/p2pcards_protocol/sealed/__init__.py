"""Cards that no minority can read: threshold ElGamal, with a proof for every step."""
