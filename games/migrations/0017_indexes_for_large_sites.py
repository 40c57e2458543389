from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_clocks_and_incoming_mail"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="mailinvitation",
            name="about",
            field=models.CharField(db_index=True, max_length=40, verbose_name="invited to"),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("event__isnull", False)), fields=["event"], name="notice_event"
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("fault", "site")),
                fields=["fault", "closed_at"],
                name="notice_site_fault",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("bot_level__isnull", False)),
                fields=["match"],
                name="seat_of_computer",
            ),
        ),
    ]
