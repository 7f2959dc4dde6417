"""Cards that no minority can read: threshold ElGamal, with a proof for every step.

A deal goes through four stages, each carried out by entries in the game's log:

- The members make a key together (`keys`). Each holds a share, and any quorum of shares can
  decrypt. Nobody holds the key itself.
- The faces are encrypted to that key, and a quorum shuffles them in turn (`shuffle`).
- To show a card, a quorum decrypts it in parts, for everyone or for one laptop (`opening`).
- When the deal is over the shares are published, so that every move can be audited. A *secret*
  deal leaves this out, and so its hidden faces stay hidden.

For games of hidden roles, a quorum can also spoil a face unless another face is a certain one
(`veil`), and a player can choose among faces with nobody learning which (`ballot`).

`dealer` turns a game's orders into `tasks`, and a task says which `steps` it still needs.
"""
