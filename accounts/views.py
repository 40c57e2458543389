from typing import Any

from allauth.account import app_settings
from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.contrib import messages
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext as _


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        """Of two people who ask for one name at the same moment, the second is told so."""
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error("username", error)
            return self.form_invalid(form)


class EmailView(allauth.EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Beyond its limit, allauth sends no confirmation and says nothing."""
        address = request.POST.get("email", "").lower()
        if "action_send" in request.POST and not ratelimit.consume(
            request, action="confirm_email", key=address, dry_run=True
        ):
            messages.warning(
                request,
                _(
                    "No new mail was sent, as several have just gone to that address. "
                    "Their links still work. Look in the spam folder, or try again in ten minutes."
                ),
            )
        return super().post(request, *args, **kwargs)


class RequestCodeView(allauth.RequestReauthenticationCodeView):  # type: ignore[misc]
    def get_form(self, form_class: Any = None) -> Any:
        """allauth leaves the field without a label, and Django would make an English one."""
        form = super().get_form(form_class)
        form.fields["recipient"].label = _("Email address")
        return form


def confirm_email(request: HttpRequest, key: str) -> Any:
    """allauth would call a link that has already done its work expired or invalid."""
    try:
        address_id = signing.loads(key, salt=app_settings.SALT)
    except signing.BadSignature:
        address_id = None
    if EmailAddress.objects.filter(pk=address_id, verified=True).exists():
        return render(request, "account/already_confirmed.html")
    return allauth.ConfirmEmailView.as_view()(request, key=key)
