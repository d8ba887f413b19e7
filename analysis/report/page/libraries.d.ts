// The two libraries, which the page loads as plain scripts.
declare const Chart: typeof import("chart.js").Chart;
declare const L: typeof import("leaflet");
