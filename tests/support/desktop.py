"""What a desktop does to a window and xdotool cannot: dropping files, scaling, minimising and closing."""

import contextlib
import ctypes
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p
from pathlib import Path

X11 = ctypes.CDLL("libX11.so.6")
X11.XOpenDisplay.restype = c_void_p
X11.XInternAtom.restype = X11.XDefaultRootWindow.restype = X11.XCreateSimpleWindow.restype = c_ulong


class SelectionRequest(ctypes.Structure):
    _fields_ = [("type", c_int), ("serial", c_ulong), ("send_event", c_int), ("display", c_void_p), ("owner", c_ulong),
                ("requestor", c_ulong), ("selection", c_ulong), ("target", c_ulong), ("property", c_ulong),
                ("time", c_ulong), ("rest_of_the_union", c_long * 24)]


class SelectionEvent(ctypes.Structure):
    _fields_ = SelectionRequest._fields_[:4] + SelectionRequest._fields_[5:]


class ClientMessage(ctypes.Structure):
    _fields_ = [("type", c_int), ("serial", c_ulong), ("send_event", c_int), ("display", c_void_p),
                ("window", c_ulong), ("message_type", c_ulong), ("format", c_int), ("data", c_long * 24)]


@contextlib.contextmanager
def connect(name):
    display = c_void_p(X11.XOpenDisplay(name.encode()))
    yield display
    X11.XCloseDisplay(display)


def atom(display, name):
    return c_ulong(X11.XInternAtom(display, name.encode(), 0))


def set_text(display, window, name, kind, text):
    data = text.encode()
    X11.XChangeProperty(display, c_ulong(window), atom(display, name), atom(display, kind), 8, 0,
                        c_char_p(data), len(data))


def set_dpi(display_name, dpi):
    """For windows opened from now on."""
    with connect(display_name) as display:
        set_text(display, X11.XDefaultRootWindow(display), "RESOURCE_MANAGER", "STRING",
                 f"Xft.dpi: {dpi}\n")


def set_minimised(display_name, window, minimised):
    with connect(display_name) as display:
        state = atom(display, "WM_STATE")
        X11.XChangeProperty(display, c_ulong(int(window)), state, state, 32, 0,
                            (c_long * 2)(3 if minimised else 1, 0), 2)


class XImage(ctypes.Structure):
    _fields_ = [("width", c_int), ("height", c_int), ("offset", c_int), ("format", c_int), ("data", c_void_p)]


def fourth_bytes(display_name, window, width, height):
    """Of each pixel. Xvfb keeps them, and a compositor may take them as alpha."""
    all_planes, z_pixmap = c_ulong(-1), 2
    X11.XGetImage.restype = ctypes.POINTER(XImage)
    with connect(display_name) as display:
        image = X11.XGetImage(display, c_ulong(int(window)), 0, 0, width, height, all_planes, z_pixmap)
        return list(ctypes.string_at(image.contents.data, 4 * width * height)[3::4])


def send_message(display, window, kind, *data):
    client_message = 33
    event = ClientMessage(type=client_message, window=int(window), format=32, message_type=atom(display, kind),
                          data=(c_long * 24)(*data))
    X11.XSendEvent(display, c_ulong(int(window)), 0, c_long(0), ctypes.byref(event))


def click_close_button(display_name, window):
    with connect(display_name) as display:
        send_message(display, window, "WM_PROTOCOLS", atom(display, "WM_DELETE_WINDOW").value)


def drop(display_name, window, *paths):
    """Plays the file manager's part of the XDND protocol."""
    selection_request, selection_notify, version = 30, 31, 5
    uris = "".join(Path(path).as_uri() + "\r\n" for path in paths).encode()
    with connect(display_name) as display:
        root = c_ulong(X11.XDefaultRootWindow(display))
        source = X11.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, c_ulong(0), c_ulong(0))
        X11.XSetSelectionOwner(display, atom(display, "XdndSelection"), c_ulong(source), c_ulong(0))
        x, y = c_int(), c_int()
        X11.XTranslateCoordinates(display, c_ulong(int(window)), root, 20, 20, ctypes.byref(x), ctypes.byref(y), ctypes.byref(c_ulong()))
        send_message(display, window, "XdndEnter", source, version << 24, atom(display, "text/uri-list").value)
        send_message(display, window, "XdndPosition", source, 0, x.value << 16 | y.value, 0, atom(display, "XdndActionCopy").value)
        send_message(display, window, "XdndDrop", source)
        asked = SelectionRequest()
        while ctypes.cast(ctypes.byref(asked), ctypes.POINTER(ClientMessage))[0].message_type != atom(display, "XdndFinished").value:
            X11.XNextEvent(display, ctypes.byref(asked))
            if asked.type == selection_request:
                X11.XChangeProperty(display, c_ulong(asked.requestor), c_ulong(asked.property), c_ulong(asked.target), 8, 0,
                                    c_char_p(uris), len(uris))
                answer = SelectionEvent(type=selection_notify, requestor=asked.requestor, selection=asked.selection,
                                        target=asked.target, property=asked.property, time=asked.time)
                X11.XSendEvent(display, c_ulong(asked.requestor), 0, c_long(0), ctypes.byref(answer))
