// The static site's way to the API, in place of the server's: the engine runs in workers.

import { offerUpdates } from "./site/updates.js";
import { send } from "./site/workers.js";

export { send };

export const NO_REPLY = "the engine could not be loaded. Go online, and reload the page";

offerUpdates();
