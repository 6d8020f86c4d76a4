// Keeps the site for use offline, and offers a new version once it is all here.

import { find, h } from "../dom.js";
import { button } from "../ui/controls.js";

export async function offerUpdates() {
  // Without a service worker, as over plain HTTP or with storage refused, the site works online.
  const container = navigator.serviceWorker;
  const registration = await container?.register("service-worker.js").catch(() => undefined);
  if (!registration) return;

  const notice = h(
    "p",
    { class: "notice cluster apart", role: "status" },
    "A new version is ready. Your games are kept.",
    button("Update", () => registration.waiting?.postMessage("update"), "primary"),
  );
  const offer = () => {
    if (!registration.waiting || !container.controller) return;
    notice.style.flexBasis = "100%";
    find(".masthead").append(notice);
    // Whichever tab takes the update, none may go on with old scripts beside new ones.
    container.oncontrollerchange = () => location.reload();
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}
