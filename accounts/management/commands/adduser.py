import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import services
from config.database.migrating import migrate


class Command(BaseCommand):
    help = "Make an account with a confirmed address, and print its password and an API token."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("email")
        parser.add_argument("--admin", action="store_true", help="let it use the admin pages")

    def handle(self, *args: Any, name: str, email: str, admin: bool, **options: Any) -> None:
        migrate()
        password = secrets.token_hex(10)
        try:
            user = services.create_confirmed_user(
                name=name, email=email, password=password, admin=admin
            )
        except ValidationError as error:
            raise CommandError(f"Cannot add {name!r} <{email}>: {error.messages[0]}") from error
        self.stdout.write(f"password: {password}")
        self.stdout.write(f"token: {services.make_token(user=user, name='adduser')}")
