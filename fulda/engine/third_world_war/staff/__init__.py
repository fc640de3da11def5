"""The computer player. It plans on its own side's view, and answers with order lines."""
