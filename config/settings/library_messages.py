"""Messages of our libraries that users see, and that the libraries do not translate to Russian.

Nothing imports this: naming them here puts them in our catalogue, which Django reads first.
"""

from django.utils.translation import gettext_noop

# allauth
gettext_noop("Add Email")
gettext_noop("Email")

# Django REST framework
gettext_noop("Must be a valid boolean.")
gettext_noop("Not a valid string.")
gettext_noop("Ensure this field has at least {min_length} elements.")
gettext_noop("Ensure this field has no more than {max_length} elements.")
gettext_noop("This dictionary may not be empty.")
