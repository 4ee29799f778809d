// What the browser remembers. Storage may be off or full, and the client works without it.

function store(area) {
  return {
    get(key, otherwise) {
      try {
        return JSON.parse(window[area].getItem(`skirmush.${key}`)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    keys() {
      try {
        return Object.keys(window[area]).map((key) => key.replace(/^skirmush\./, ""));
      } catch {
        return [];
      }
    },

    /** null forgets the key. */
    set(key, value) {
      try {
        if (value === null) window[area].removeItem(`skirmush.${key}`);
        else window[area].setItem(`skirmush.${key}`, JSON.stringify(value));
      } catch {
        // It is remembered only for as long as the page is open.
      }
    },
  };
}

export const lasting = store("localStorage");
export const thisTab = store("sessionStorage");
