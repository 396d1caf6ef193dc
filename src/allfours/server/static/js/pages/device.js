import "./plain.js";
import { byId } from "../dom.js";

byId("code", HTMLInputElement).value = location.hash.slice(1);
