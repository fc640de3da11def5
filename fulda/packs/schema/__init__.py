"""What a scenario's files hold, learnt from its loader, and how a pack's rows edit them."""
