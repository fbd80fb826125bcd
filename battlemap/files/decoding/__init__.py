"""Decoding pictures so that none can hang the app, crash it or use up its memory."""

# With this as its only argument, the program is the process that decodes.
WORKER_FLAG = "--decode-pictures"
