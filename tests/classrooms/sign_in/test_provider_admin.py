import pytest
from django.core import serializers
from django.urls import reverse
from django_otp.plugins.otp_static.models import StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from classrooms.models import Identity, Provider, ProviderUse, Staff
from classrooms.sign_in.providers.presets import issuer_of
from classrooms.sign_in.providers.setup import save_provider, secret_of
from tests.classrooms.sign_in.authenticator import switch_on
from tests.config.helpers import add_class
from tests.servers import Site

ADD = "/admin/classrooms/provider/add/"
SECRET = "a-sample-client-secret"
TENANT = "aaaaaaaa-2222-3333-4444-555555555555"
FORM = {"name": "Unilogin", "kind": "unilogin", "client_id": "matspil", "secret": SECRET}


@pytest.fixture
def provider(client_for, operator, school, outsider):
    client_for(operator).post(ADD, {**FORM, "schools": [school.pk, outsider.school_id]})
    return Provider.objects.get()


def page_of(row, page="change"):
    return reverse(f"admin:classrooms_{row._meta.model_name}_{page}", args=[row.pk])


def test_the_secret_is_not_in_the_database_or_on_a_page(provider, client_for, operator):
    client = client_for(operator)
    refused = client.post(page_of(provider), {**FORM, "name": ""}).text
    for text in (client.get(page_of(provider)).text, refused):
        assert "/sign-in/callback/" in text
        assert SECRET not in text
        assert provider.encrypted_secret not in text
    assert SECRET not in serializers.serialize("json", [provider])
    assert secret_of(provider) == SECRET


def test_saving_again_keeps_the_secret_and_the_remaining_schools_choices(
    provider, client_for, operator, teacher, outsider
):
    provider.uses.update(for_pupils=True)
    for staff in (teacher, outsider):
        Identity.objects.create(provider=provider, issuer="i", subject=staff.pk, staff=staff)
    data = {**FORM, "secret": "", "schools": [teacher.school_id]}
    assert client_for(operator).post(page_of(provider), data).status_code == 302
    assert secret_of(Provider.objects.get()) == SECRET
    assert list(provider.uses.values_list("school", "for_pupils")) == [(teacher.school_id, True)]
    assert Identity.objects.get().staff == teacher


def test_the_stored_secret_is_never_sent_to_a_new_issuer(provider, client_for, operator):
    data = {**FORM, "secret": "", "issuer": "https://other.example.org"}
    assert "Enter the secret again" in client_for(operator).post(page_of(provider), data).text


def test_only_the_operator_sets_up_a_provider(provider, client_for, school_admin):
    client = client_for(school_admin)
    for page in (ADD, page_of(provider), page_of(provider, "delete")):
        assert client.post(page, {**FORM, "name": "Mine", "post": "yes"}).status_code in (403, 404)
    assert client.get("/admin/classrooms/provideruse/add/").status_code == 403
    assert Provider.objects.get().name == "Unilogin"


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"secret": ""}, "secret"),
        ({"kind": "other"}, "issuer"),
        ({"issuer": "http://id.example.org"}, "issuer"),
        ({"issuer": "http://localhost.example.org"}, "issuer"),
        ({"tenant": "example.org"}, "tenant"),
        ({"kind": "google"}, "tenant"),
        ({"kind": "google", "tenant": "*"}, "tenant"),
        ({"kind": "entra", "tenant": "common"}, "tenant"),
        ({"kind": "entra", "tenant": TENANT, "id_claim": "preferred_username"}, "id_claim"),
    ],
)
def test_an_unsafe_provider_is_refused(client_for, operator, data, field):
    response = client_for(operator).post(ADD, FORM | data)
    assert list(response.context["adminform"].form.errors) == [field]


def test_entras_issuer_is_its_one_tenants(client_for, operator):
    client_for(operator).post(ADD, FORM | {"kind": "entra", "tenant": TENANT.upper()})
    assert issuer_of(Provider.objects.get()) == f"https://login.microsoftonline.com/{TENANT}/v2.0"


def test_a_school_admin_links_their_own_account_before_switching_passwords_off(
    provider, client_for, school_admin
):
    client, use = client_for(school_admin), provider.uses.get(school=school_admin.school)
    both = {"for_pupils": "on", "replaces_passwords": "on"}
    assert "First link your own account" in client.post(page_of(use), both).text
    school_admin.identities.create(provider=provider, issuer=issuer_of(provider), subject="s")
    client.post(page_of(use), both)
    assert ProviderUse.objects.get(for_pupils=True, replaces_passwords=True) == use


def test_deleting_the_provider_brings_passwords_back(provider, client_for, operator, teacher):
    provider.uses.update(replaces_passwords=True)
    assert client_for(teacher).get("/admin/").status_code == 302
    client_for(operator).post(page_of(provider, "delete"), {"post": "yes"})
    assert client_for(teacher).get("/admin/").status_code == 200


def secrets_at(site):
    with site.opened():
        return (
            secret_of(Provider.objects.get()),
            Identity.objects.get().subject,
            TOTPDevice.objects.get(confirmed=True).key,
            list(StaticToken.objects.order_by("pk").values_list("token")),
        )


@pytest.mark.server
def test_a_backup_restores_secrets_links_and_devices_on_a_new_server(tmp_path):
    with Site(tmp_path / "old").skip_first_start() as old, Site(tmp_path / "new") as new:
        add_class(old)
        with old.opened():
            head, provider = Staff.objects.get(), Provider(name="Sample ID", kind="unilogin")
            save_provider(provider=provider, secret=SECRET, school_ids=[head.school_id])
            head.identities.create(provider=provider, issuer="issuer", subject="subject")
            switch_on(head)
        before = secrets_at(old)
        old.call("backup", tmp_path / "backup.zip")
        new.skip_migrating().call("restore", tmp_path / "backup.zip")
        assert secrets_at(new) == before
    assert before[0] == SECRET
