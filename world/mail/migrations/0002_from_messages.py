"""Format 1 kept each letter as one of Evennia's messages, tagged in the category `mail`."""

from django.db import migrations


def move_letters(apps, schema_editor):
    letter, message = apps.get_model("mail.Letter"), apps.get_model("comms.Msg")
    mail = message.objects.filter(pk__in=message.objects.filter(db_tags__db_category="mail").values("pk"))
    unread = set(mail.filter(db_tags__db_category="mail", db_tags__db_key="new").values_list("pk", flat=True))
    columns = ("pk", "db_sender_accounts", "db_receivers_accounts", "db_header", "db_message", "db_date_created")
    letter.objects.bulk_create(
        (
            letter(sender_id=sender, recipient_id=to, subject=subject or "", body=body, sent=at, read=pk not in unread)
            for pk, sender, to, subject, body, at in mail.order_by("pk").values_list(*columns)
            if to
        ),
        batch_size=200,
    )
    mail.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0001_initial"),
        ("comms", "0022_defaultchannel_alter_channeldb_id_alter_msg_id_and_more"),
        ("typeclasses", "0016_alter_attribute_id_alter_tag_id"),
    ]
    operations = [migrations.RunPython(move_letters)]
