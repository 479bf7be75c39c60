/** A line of the hook log. `by` is the function of Hermes that set the id. */
export interface Switch {
  id: string;
  by: string;
}

/** Held open while the process is in the conversation, which tells other workspaces that it is in use. */
export const markerFile = (id: string) => `${id}.open`;

/**
 * A `sitecustomize` module that logs each id that the chat takes. Hermes 0.19 writes none down by pid, its hooks can
 * be set only in the user's settings, and none of them fires on `/resume` or `/branch`.
 */
export const observerSource = (hookLog: string) => `import importlib.util
import json
import os
import sys

HERE = os.path.dirname(__file__)
LOG = ${JSON.stringify(hookLog)}
TOOLS = os.path.join(HERE, "sandbox_tools.py")


class SessionId:
    """With no __get__, reads go straight to the instance."""

    marker = None

    def __set__(self, chat, value):
        chat.__dict__["session_id"] = value
        line = {"pid": os.getpid(), "event": {"id": str(value), "by": sys._getframe(1).f_code.co_name}}
        try:
            with open(LOG, "a") as log:
                log.write(json.dumps(line) + "\\n")
            previous, self.marker = self.marker, open(os.path.join(HERE, f"${markerFile('{value}')}"), "w")
            if previous:
                previous.close()
        except OSError:
            pass


class ChatFinder:
    def find_spec(self, name, path=None, target=None):
        if name != "cli":
            return None
        sys.meta_path.remove(self)
        # The agent's own commands must not inherit this module.
        rest = [entry for entry in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if entry and entry != HERE]
        if rest:
            os.environ["PYTHONPATH"] = os.pathsep.join(rest)
        spec = importlib.util.find_spec(name)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_observe(module):
            execute(module)
            chat = getattr(module, "HermesCLI", None)
            if chat and not hasattr(chat, "session_id"):
                chat.session_id = SessionId()
            if os.environ.get("MAM_HERMES_NO_TITLES"):
                importlib.import_module("agent.title_generator").maybe_auto_title = lambda *_, **__: None
            if os.path.exists(TOOLS):
                with open(TOOLS) as source:
                    exec(source.read(), {})

        spec.loader.exec_module = execute_and_observe
        return spec


sys.path[:] = [entry for entry in sys.path if entry != HERE]
sys.meta_path.insert(0, ChatFinder())

# Run the module that this one hides, if there is one.
this = sys.modules.pop(__name__)
try:
    importlib.import_module(__name__)
except ImportError:
    sys.modules[__name__] = this
`;
