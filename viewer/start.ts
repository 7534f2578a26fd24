// The first script on every page. It is written in ES5, so that an old browser can read it and
// say what is wrong. In a newer one it fetches the viewer, plotly.js and the first data together.

type Then = () => void;

interface Window {
  VisBERTStart?: {
    check(element: Element): boolean;
    load(assets: string, search: string, then: Then, failed?: Then): void;
    open(element: Element, assets: string, search: string, then: Then): void;
  };
}

window.VisBERTStart =
  window.VisBERTStart ||
  (function () {
    var viewer: HTMLScriptElement | undefined;
    var loaded = false;

    function supported() {
      return (
        typeof CompressionStream === "function" &&
        typeof CSS === "object" &&
        CSS.supports("container-type", "inline-size") &&
        CSS.supports("color", "color-mix(in srgb, red, blue)")
      );
    }

    function say(element: Element, text: string) {
      var message = document.createElement("p");
      message.setAttribute("role", "alert");
      message.setAttribute(
        "style",
        "margin:2em auto;padding:0 1em;max-width:36em;font:16px/1.5 sans-serif",
      );
      message.appendChild(document.createTextNode(text));
      element.appendChild(message);
    }

    function check(element: Element) {
      if (!supported())
        say(
          element,
          "This browser is too old for VisBERT, which needs " +
            BROWSERS +
            ", or later. Update it, or open this page in another.",
        );
      return supported();
    }

    /** A private Space signs its iframe's URL, and every request must carry that signature. */
    function addressOf(assets: string, search: string, name: string) {
      var signature = new URLSearchParams(search).get("__sign");
      return (
        assets +
        "/" +
        name +
        (signature === null ? "" : "?" + new URLSearchParams({ __sign: signature }).toString())
      );
    }

    function addScript(src: string) {
      var script = document.createElement("script");
      script.src = src;
      script.addEventListener("error", function () {
        script.dataset.failed = "true";
      });
      return document.head.appendChild(script);
    }

    function preload(href: string) {
      var link = document.createElement("link");
      link.rel = "preload";
      link.as = "fetch";
      link.crossOrigin = "anonymous";
      link.href = href;
      document.head.appendChild(link);
    }

    function load(assets: string, search: string, then: Then, failed?: Then) {
      if (!supported()) return;
      if (!viewer) {
        viewer = addScript(addressOf(assets, search, "viewer.js"));
        viewer.addEventListener("load", function () {
          loaded = true;
        });
        addScript(addressOf(assets, search, "plotly.js")).id = "visbert-plotly-script";
        preload(addressOf(assets, search, "gallery.json"));
      }
      if (loaded) return then();
      viewer.addEventListener("load", then);
      if (failed && viewer.dataset.failed) failed();
      else if (failed) viewer.addEventListener("error", failed);
    }

    function open(element: Element, assets: string, search: string, then: Then) {
      if (!check(element)) return;
      load(assets, search, then, function () {
        say(
          element,
          "VisBERT's script did not load. Reload the page, and sign in if it is private.",
        );
      });
    }

    return { check: check, load: load, open: open };
  })();

/** The oldest versions that build.ts compiles for. */
declare var BROWSERS: string;
