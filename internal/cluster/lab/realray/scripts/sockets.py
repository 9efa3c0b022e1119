"""Holds a network namespace open, and hands whoever connects its process id and a new socket of that namespace."""

import os
import socket
import sys

server = socket.socket(socket.AF_UNIX)
server.bind(sys.argv[1])
server.listen(socket.SOMAXCONN)
print("listening", flush=True)
while True:
    with server.accept()[0] as asker, socket.socket() as fresh:
        try:
            socket.send_fds(asker, [b"%d" % os.getpid()], [fresh.fileno()])
        except ConnectionError:
            pass
