from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from basednd_site.accounts.models import ApiToken, User

_EMAIL_LENGTH = 254
_PASSWORD_RULES = _("At least 8 characters. Not all digits, a common password or like your name.")
_EMAIL_PURPOSE = _("Used only to sign in and to reset your password.")
# Django's own message, which its Simplified Chinese lacks. Naming it puts it in our .po files.
_TOO_SHORT = ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)


class Reworded(forms.Form):
    """Gives one of allauth's forms our words, without placeholders that repeat the labels."""

    wording: dict[str, tuple[StrOrPromise, StrOrPromise]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)


class SignInForm(Reworded, allauth_forms.LoginForm):  # type: ignore[misc]
    wording = {
        "login": (_("Username or email"), ""),
        "password": (_("Password"), ""),
        "remember": (_("Keep me signed in"), ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # allauth sets no limit, and SQLite fails on a very long pattern.
        self.fields["login"].validators.append(MaxLengthValidator(_EMAIL_LENGTH))


class SignUpForm(Reworded, allauth_forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "email"]
    wording = {
        "username": (_("Username"), ""),
        "email": (_("Email (optional)"), _EMAIL_PURPOSE),
        "password1": (_("Password"), _PASSWORD_RULES),
        "password2": (_("Password again"), ""),
    }


class ResetPasswordForm(Reworded, allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": (_("Email"), "")}


class NewPasswordForm(Reworded, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = {
        "password1": (_("New password"), _PASSWORD_RULES),
        "password2": (_("New password again"), ""),
    }


class ChangePasswordForm(Reworded, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    wording = {"oldpassword": (_("Current password"), ""), **NewPasswordForm.wording}


class PasswordConfirmationForm(forms.Form):
    """Asks for the password again, in case someone else is at a signed-in browser."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(PasswordConfirmationForm):
    field_order = ["email"]
    email = forms.EmailField(
        label=_("Email (optional)"),
        help_text=_EMAIL_PURPOSE,
        max_length=_EMAIL_LENGTH,
        required=False,
    )

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and User.objects.filter(email=email).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError(_("Another account has this address."))
        return email


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": _("Name of a new token")}
        widgets = {"name": forms.TextInput({"placeholder": _("Such as: chat bot")})}
