// The app speaks the language that the document declares.

import { ENGLISH } from "./words-en.js";
import { KOREAN } from "./words-ko.js";

export const LOCALE = document.documentElement.lang === "ko" ? "ko" : "en";
export const WORDS = LOCALE === "ko" ? KOREAN : ENGLISH;
