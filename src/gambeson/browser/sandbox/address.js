// A sandboxed frame has no address of its own. In its bundle, these stand for the globals of the same names.
export const location = new URL(document.baseURI);

function move(state, _, address) {
  history.state = state;
  if (!address) return;
  location.href = new URL(address, document.baseURI);
  dispatchEvent(new Event("moved"));
}

export const history = { state: null, pushState: move, replaceState: move };
