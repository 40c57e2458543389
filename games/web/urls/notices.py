from django.urls import path

from games.web.settings import installing, notices

urlpatterns = [
    path("settings/notices/", notices.settings, name="notice_settings"),
    path("settings/notices/mail/", notices.mail, name="notice_mail"),
    path("settings/notices/times/", notices.times, name="notice_times"),
    path("settings/notices/webhooks/", notices.add_webhook, name="notice_webhook"),
    path("settings/notices/push/", notices.subscribe, name="notice_push"),
    path("push/renew/", notices.renew, name="notice_push_renew"),
    path("settings/notices/channels/<int:channel_id>/", notices.channel, name="notice_channel"),
    path("settings/notices/dismiss/", notices.dismiss, name="notice_dismiss"),
    path("unsubscribe/<str:token>/", notices.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
]
