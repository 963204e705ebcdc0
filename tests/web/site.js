/** What stands around a public service: a proxy in front of it, and someone else's site. */
import { once } from "node:events";
import { createServer, request as forward } from "node:http";

async function listen(t, handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** Serves one static page, on an origin of its own. */
export function startSite(t, html) {
  return listen(t, (_, response) =>
    response.setHeader("Content-Type", "text/html; charset=utf-8").end(html),
  );
}

/**
 * Serves Grove under /grove/. Like nginx, it refuses with a page of its own that has no CORS header.
 * `log` holds each request's path and status. Set `refuses` to choose requests to refuse.
 * @param {number} [rate] Requests a second, and also how many may come at once.
 */
export async function startProxy(t, grove, rate = Infinity) {
  const proxy = { log: [], refuses: () => false };
  let [allowance, then] = [rate, performance.now()];
  function isOverRate() {
    const now = performance.now();
    if (rate < Infinity) allowance = Math.min(allowance + ((now - then) * rate) / 1000, rate);
    then = now;
    if (allowance < 1) return true;
    allowance--;
    return false;
  }

  const origin = await listen(t, (request, response) => {
    const { method, headers, url } = request;
    const entry = { path: url.replace(/^\/grove|\?.*/g, "") };
    proxy.log.push(entry);
    const answer = (status, more) => response.writeHead((entry.status = status), more);
    if (!url.startsWith("/grove/")) return answer(404).end();
    if (proxy.refuses(entry.path) || isOverRate()) return answer(429).end("<h1>Too many</h1>");
    const onward = forward(grove.url + url.slice("/grove".length), { method, headers }, (reply) =>
      reply.pipe(answer(reply.statusCode, reply.headers)),
    );
    onward.on("error", () => response.destroy());
    response.on("close", () => onward.destroy());
    request.pipe(onward);
  });
  return Object.assign(proxy, { url: `${origin}/grove/` });
}
