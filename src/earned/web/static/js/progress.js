// Follows a run as it goes. The browser reconnects by itself when the server restarts.

import { refresh } from "./live.js";

const events = new EventSource(document.getElementById("progress").dataset.events);

events.addEventListener("progress", ({ data }) => {
  const { is_working: isWorking, stage } = JSON.parse(data);
  if (isWorking) return refresh().catch(() => {});
  events.close();
  if (stage === "gate") location.replace("brief");
  else location.reload();
});
events.addEventListener("error", () => {
  document.getElementById("reconnecting")?.toggleAttribute("hidden", false);
  // It gives up on an error page, such as a proxy's.
  if (events.readyState === EventSource.CLOSED) setTimeout(() => location.reload(), 5000);
});
