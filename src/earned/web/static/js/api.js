// Requests to the server. A failure becomes a Problem whose message can be shown as it is.

const UNREACHABLE = "Earned cannot be reached. What you typed is safe in this tab; try again once it is running.";

export class Problem extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may well succeed in a moment. */
  get isPassing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export async function request(method, url, body) {
  const token = document.querySelector("meta[name=csrf-token]").content;
  const headers = { Accept: "application/problem+json, */*", "X-CSRF-Token": token };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(url, { method, headers, body }).catch(() => {
    throw new Problem(UNREACHABLE, 0);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Problem(detail ?? `That did not work (error ${response.status}). Try again in a moment.`, response.status);
}

/** Sends a form, or a lone field or button, to the route in its `data-api`. */
export function send(source, more = {}) {
  const [method, url] = source.dataset.api.split(" ");
  if (source.files) {
    const upload = new FormData();
    upload.append("file", source.files[0]);
    return request(method, url, upload);
  }
  const body = { ...JSON.parse(source.dataset.body ?? "{}"), ...values(source), ...more };
  return request(method, url, method === "DELETE" ? undefined : body);
}

export function fields(source) {
  return [...(source.elements ?? [source])].filter((field) => field.matches("input[name], textarea[name], select[name]"));
}

function values(source) {
  const found = {};
  for (const field of fields(source)) {
    const { name, type, value, checked, dataset } = field;
    if ("list" in dataset) {
      found[name] ??= [];
      if (type === "checkbox" ? checked : value.trim()) found[name].push(value);
    } else if (type === "checkbox") found[name] = checked;
    else if (type === "number") found[name] = Number(value);
    else if (type !== "radio" || checked) found[name] = "optional" in dataset ? value || null : value;
  }
  return found;
}
