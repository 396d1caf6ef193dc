import { finishCounting } from "../lists.js";
import { page } from "../page.js";

export default page(() => finishCounting("ladders", "/standing/ladders"));
