"""The throughput benchmark's peer: a bare FastAPI echo on the house's uvicorn settings."""

from contextlib import suppress

from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from charlie.api.server import listen, uvicorn_server

app = FastAPI()


@app.websocket("/")
async def echo(socket: WebSocket):
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while True:
            await socket.send_text(await socket.receive_text())


if __name__ == "__main__":
    with listen("127.0.0.1", 0) as listener:
        print(listener.getsockname()[1], flush=True)
        uvicorn_server(app, WebSocketsSansIOProtocol).run([listener])
