"""The rules that the three books share. A number here says whose it is: B for Brezhnev's War,
P for Pincher and S for Sandown."""
