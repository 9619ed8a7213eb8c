"""An authenticator app, and switching the second factor on without the pages."""

import base64
import hmac
import time
from unittest.mock import patch

from classrooms.sign_in import second_factor


def app_code(key, *, steps_ahead=0):
    """RFC 6238, worked out apart from django-otp. `key` is bytes, or as the page shows it."""
    key = key if isinstance(key, bytes) else base64.b32decode(key.replace(" ", ""))
    mac = hmac.digest(key, (int(time.time() // 30) + steps_ahead).to_bytes(8), "sha1")
    return f"{int.from_bytes(mac[mac[-1] & 15 :][:4]) % 2**31 % 10**6:06}"


def switch_on(staff):
    """Returns the app's key. Its present code is used up, so the next is a step ahead."""
    device = second_factor.begin_setup(staff)
    # Nobody is told these recovery codes, and each takes a slow hash.
    with patch.object(second_factor, "RECOVERY_CODE_COUNT", 1):
        second_factor.finish_setup(device, app_code(device.bin_key))
    return device.bin_key
