/** The rules of one game, whose words explain themselves. */

import { byId } from "../dom.js";
import { explainWords } from "../glossary.js";
import { page } from "../page.js";

export default page(() => explainWords(byId("rulebook").dataset.rules ?? ""));
