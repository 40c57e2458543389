"""What belongs to one player: ratings, chat, blocks, notice choices and their account."""
