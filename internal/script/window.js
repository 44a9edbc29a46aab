// The little of a browser and of jQuery that pager scripts use. `host` is the
// Go side, which knows nodes by number. The result holds the hooks that Go calls.
(function (host) {
  var window = this, pending = [], queued = 0, wrappers = {};
  function nothing() {}
  function later(task) {
    if (typeof task === 'string') task = Function(task);
    if (typeof task === 'function' && queued++ < 100) pending.push(task);
  }
  function onLoad(event, task) { if (/load/i.test(event)) later(task); else host.listen(); }
  function property(object, name, get, set) {
    Object.defineProperty(object, name, { get: get, set: set || nothing });
  }
  function escaped(text) { return String(text).replace(/&/g, '&amp;').replace(/</g, '&lt;'); }

  function Element(id) { this._id = id; this.style = {}; }
  function wrap(id) { return wrappers[id] || (wrappers[id] = new Element(id)); }
  function all(id, selector) { return Array.from(host.find(id, selector), wrap); }
  function quoted(name, value) { return '[' + name + '=' + JSON.stringify(String(value)) + ']'; }
  var element = Element.prototype = {
    getAttribute: function (name) { return host.attr(this._id, name); },
    setAttribute: function (name, value) { host.setAttr(this._id, name, String(value)); },
    appendChild: function (child) { host.attach(this._id, child._id); return child; },
    insertAdjacentHTML: function (where, markup) { host.setHTML(this._id, String(markup), true); },
    querySelectorAll: function (selector) { return all(this._id, selector); },
    querySelector: function (selector) { return all(this._id, selector)[0] || null; },
    getElementsByTagName: function (tag) { return all(this._id, tag); },
    getElementsByClassName: function (name) { return all(this._id, '.' + name); },
    getElementsByName: function (name) { return all(this._id, quoted('name', name)); },
    getElementById: function (id) { return all(this._id, quoted('id', id))[0] || null; },
    addEventListener: onLoad, attachEvent: onLoad, focus: nothing, insertBefore: nothing, removeChild: nothing,
    classList: { add: nothing, remove: nothing, toggle: nothing, contains: nothing }
  };
  property(element, 'onclick', nothing, host.listen);
  property(element, 'parentNode', function () { return wrap(host.parent(this._id)); });
  property(element, 'innerHTML', function () { return host.html(this._id); },
    function (markup) { host.setHTML(this._id, String(markup), false); });
  ['innerText', 'textContent'].forEach(function (name) {
    property(element, name, function () { return host.text(this._id); }, function (text) { this.innerHTML = escaped(text); });
  });
  ['href', 'id', 'title', 'value', 'name', 'className'].forEach(function (name) {
    var attribute = name === 'className' ? 'class' : name;
    property(element, name, function () { return this.getAttribute(attribute); }, function (value) { this.setAttribute(attribute, value); });
  });
  property(element, 'dataset', function () {
    return new Proxy(this, { get: function (self, name) { return self.getAttribute('data-' + name); } });
  });

  function go(target) { host.go(String(target)); }
  var location = {
    protocol: host.protocol, host: host.host, hostname: host.hostname, port: host.port, pathname: host.pathname,
    origin: host.protocol + '//' + host.host, hash: '', assign: go, replace: go, reload: nothing,
    toString: function () { return host.href; }
  };
  property(location, 'href', location.toString, go);
  property(location, 'search', function () { return host.query && '?' + host.query; },
    function (query) { go('?' + String(query).replace(/^\?/, '')); });

  function write() { host.write(Array.prototype.join.call(arguments, '')); }
  var document = wrap(0);
  Object.defineProperty(document, 'title', { value: host.title, writable: true });
  Object.assign(document, {
    write: write, writeln: write, open: nothing, close: nothing, URL: host.href, cookie: '', referrer: '', readyState: 'loading',
    createElement: function (tag) { return wrap(host.create(tag)); },
    createTextNode: function (text) { var span = this.createElement('span'); span.textContent = text; return span; }
  });
  property(document, 'body', function () { return this.querySelector('body'); });
  property(document, 'documentElement', function () { return this.querySelector('html'); });
  property(document, 'location', function () { return location; }, go);
  property(window, 'location', function () { return location; }, go);
  property(window, 'onload', nothing, later);

  // A method that is not listed does nothing and returns the selection, so chains go on.
  function setter(get, set) {
    return function (value) {
      if (!arguments.length) return this.length ? get(this[0]) : undefined;
      this.forEach(function (e) { set(e, value); });
      return this;
    };
  }
  function accessor(name) { return setter(function (e) { return e[name]; }, function (e, value) { e[name] = value; }); }
  function listen() { host.listen(); return this; }
  var methods = {
    html: accessor('innerHTML'), text: accessor('textContent'), val: accessor('value'),
    append: setter(nothing, function (e, content) {
      if (typeof content === 'object') $(content).forEach(function (child) { e.appendChild(child); });
      else e.insertAdjacentHTML('beforeend', content);
    }),
    appendTo: function (target) { $(target).append(this); return this; },
    empty: function () { return this.html(''); },
    attr: function (name, value) {
      if (arguments.length < 2) return this.length ? this[0].getAttribute(name) : undefined;
      this.forEach(function (e) { e.setAttribute(name, value); });
      return this;
    },
    data: function (name) { return this.attr('data-' + name); },
    find: function (selector) { return $(this.length ? this[0].querySelectorAll(selector) : []); },
    each: function (task) { $.each(this, task); return this; },
    eq: function (index) { return $(this[index]); },
    click: listen, on: listen, bind: listen, scroll: listen,
    ready: function (task) { later(task); return this; },
    load: function (what) { if (typeof what === 'string') host.request(what.split(' ')[0]); else later(what); return this; }
  };
  function chain() { return this; }
  function $(what) {
    if (typeof what === 'function') later(what.bind(document, $));
    if (typeof what === 'string' && /^\s*</.test(what)) {
      var holder = document.createElement(/^\s*<tr/i.test(what) ? 'tbody' : 'div');
      holder.innerHTML = what;
      what = all(holder._id, '*').filter(function (e) { return e.parentNode === holder; });
    }
    var found = typeof what === 'string' ? all(0, what) : what instanceof Element ? [what] : Array.isArray(what) ? what : [];
    return new Proxy(found, {
      get: function (list, name) {
        if (methods.hasOwnProperty(name)) return methods[name];
        return typeof name !== 'string' || name in list || /^\d/.test(name) ? list[name] : chain;
      }
    });
  }
  function get(address, data) {
    var query = typeof data === 'string' ? data : Object.keys(data || {}).map(function (name) {
      return encodeURIComponent(name) + '=' + encodeURIComponent(data[name]);
    }).join('&');
    address = String(address || '');
    host.request(address && query ? address + (address.indexOf('?') < 0 ? '?' : '&') + query : address);
    return $();
  }
  function post() { return get(''); }
  function request(address, settings) {
    settings = (typeof address === 'object' ? address : settings) || {};
    return /^get$/i.test(settings.method || settings.type || 'get') ? get(settings.url || address, settings.data) : post();
  }
  Object.assign($, {
    fn: methods, ajax: request, get: get, post: post, getJSON: get, extend: Object.assign, parseJSON: JSON.parse,
    trim: function (text) { return String(text).trim(); },
    each: function (list, task) {
      Object.keys(list).forEach(function (key) { task.call(list[key], Array.isArray(list) ? +key : key, list[key]); });
    }
  });

  Object.assign(window, {
    window: window, self: window, top: window, parent: window, document: document, $: $, jQuery: $,
    navigator: { userAgent: 'Mozilla/5.0 (compatible; Acta)', appName: 'Netscape', appVersion: '5.0', platform: '', language: '' },
    screen: { width: 1366, height: 768 }, console: { log: nothing, warn: nothing, error: nothing },
    event: { preventDefault: nothing, stopPropagation: nothing },
    open: go, navigate: go, alert: nothing, addEventListener: onLoad, attachEvent: onLoad,
    setTimeout: later, setInterval: nothing, clearTimeout: nothing, clearInterval: nothing, fetch: request,
    XMLHttpRequest: function () {
      this.open = function (method, address) { request(address, { method: method }); };
      this.send = this.setRequestHeader = nothing;
    }
  });

  var builtIn = new Set(Object.keys(window));
  function ownNames() { return Object.keys(window).filter(function (name) { return !builtIn.has(name); }); }
  return {
    pending: function () { return pending.length > 0; },
    runPending: function () { pending[0](); },
    dropPending: function () { pending.shift(); },
    // A handler such as next() counts pages in a global, which the next handler must find unchanged.
    click: function (id, code) {
      var saved = ownNames().map(function (name) { return [name, window[name]]; });
      try {
        Function(code).call(wrap(id));
      } finally {
        saved.forEach(function (pair) { window[pair[0]] = pair[1]; });
      }
    },
    data: function () {
      return '[' + ownNames().map(function (name) {
        try {
          return typeof window[name] === 'object' && JSON.stringify(window[name]) || 'null';
        } catch (circular) {
          return 'null';
        }
      }).join() + ']';
    }
  };
})
