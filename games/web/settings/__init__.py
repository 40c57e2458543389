"""The pages on which users look after their own account and notices."""
