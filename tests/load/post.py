"""Usage: post.py URL FILE [chunked]. Prints the reply's body, and then its status."""

import sys
import urllib.error
import urllib.request

url, path, *chunked = sys.argv[1:]
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
with open(path, "rb") as file:
    try:
        reply = direct.open(url, data=file if chunked else file.read())
    except urllib.error.HTTPError as error:
        reply = error
print(reply.read().decode(), reply.status, sep="\n", end="")
