// Works a control as a visitor would. The press comes after this call has returned, since it may leave the page.
({element, button, kind}) => {
  if (kind === 'scroll') {
    for (let box = element; box; box = box.parentElement) box.scrollTop = box.scrollHeight;
    scrollTo(0, document.documentElement.scrollHeight);
    dispatchEvent(new Event('scroll')); // a page too short to scroll sends none
    return true;
  }
  if (!element) return false;
  element.removeAttribute('target');
  element.form?.removeAttribute('target');
  window.open = address => { location.href = address; };
  setTimeout(() => {
    const select = element.closest('select');
    if (!select) return element.click();
    element.selected = true;
    for (const name of ['input', 'change']) select.dispatchEvent(new Event(name, {bubbles: true}));
    if (!select.onchange) button?.click();
  });
  return true;
}
