from config import former_names

former_names.install()
