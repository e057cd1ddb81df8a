"""python-dbusmock's NetworkManager, with a radio that can join one network, and secrets in the real one's shape.

Debian's own Python runs it. Its parameters are the radio's `state`, and the `name` and `password` that are in reach.
"""

import dbus
import dbusmock
from dbusmock.templates import networkmanager as stock
from dbusmock.templates.networkmanager import *  # noqa: F403 - dbusmock finds a template's methods among its names

SECURITY = "802-11-wireless-security"
WPA2, SAE = 0x188, 0x400


def load(mock, parameters):
    def activate(manager, path, device, _):
        profile = dbusmock.get_object(path)
        profile.AddMethod(stock.CSETTINGS_IFACE, "Save", "", "", "")
        for active in list(manager.Get(stock.MANAGER_IFACE, "ActiveConnections")):
            stock.deactivate_connection(manager, active)
        active = stock.activate_connection(manager, path, device, "/")
        wireless, password = profile.settings["802-11-wireless"], profile.settings.get(SECURITY, {}).get("psk", "")
        tried = (bytes(wireless["ssid"]).decode(), password)
        if wireless["mode"] != "ap" and tried != (parameters["name"], parameters["password"]):
            stock.deactivate_connection(manager, active)
        return active

    def secrets(profile, section):
        return {section: dbus.Dictionary({"psk": profile.settings[section]["psk"]}, signature="sv")}

    stock.load(mock, parameters)
    stock.ConnectionGetSecrets = secrets
    dbusmock.get_object(stock.MANAGER_OBJ).activate_connection = activate
    if parameters["state"]:
        radio = stock.AddWiFiDevice(mock, "wlan0", "wlan0", parameters["state"])
        for number, (name, security) in enumerate({parameters["name"]: WPA2, "Mixed": WPA2 | SAE}.items()):
            stock.AddAccessPoint(mock, radio, f"ap{number}", name, "02:00:00:00:00:01", 2, 2437, 54000, 80, security)
