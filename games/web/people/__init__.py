"""The pages about players: profiles and the leaderboard."""
