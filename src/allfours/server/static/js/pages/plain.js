import "../dialogs.js";
import "../preferences.js";
