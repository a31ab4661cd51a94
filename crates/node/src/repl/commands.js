// The dot commands that every REPL has. An action's `this` is the server.

/** Runs `action(file)` for a command that needs a file, and says so if that fails. */
function withFile(server, verb, file, action) {
  try {
    if (file === '') server.output.write('The "file" argument must be specified\n');
    else return action(require('node/fs'));
  } catch {
    server.output.write(`Failed to ${verb}: ${file}\n`);
  }
  return undefined;
}

const commands = {
  break: {
    help: 'Drop the lines of an unfinished input',
    action() {
      this.clearBufferedCommand();
      this.displayPrompt();
    },
  },

  clear: {
    help: 'Like .break; also start a new context, if this REPL has its own',
    action() {
      this.clearBufferedCommand();
      if (!this.useGlobal) {
        this.output.write('Clearing context...\n');
        this.resetContext();
      }
      this.displayPrompt();
    },
  },

  exit: {
    help: 'Leave the REPL',
    action() {
      this.close();
    },
  },

  help: {
    help: 'List these commands',
    action() {
      const names = Object.keys(this.commands).sort();
      const width = Math.max(...names.map((name) => name.length)) + 3;
      const rows = names.map((name) => `.${name.padEnd(width)}${this.commands[name].help ?? ''}`.trimEnd());
      this.output.write(`${rows.join('\n')}\n\nCtrl+C drops the current input and Ctrl+D leaves.\n`);
      this.displayPrompt();
    },
  },

  load: {
    help: 'Evaluate a file as if it had been typed',
    action(file) {
      const source = withFile(this, 'load', file, (fs) => fs.readFileSync(file, 'utf8'));
      if (source === undefined) this.displayPrompt();
      else this._submit(source.replace(/^\ufeff/, ''));
    },
  },

  save: {
    help: 'Write what has been evaluated to a file',
    action(file) {
      withFile(this, 'save', file, (fs) => {
        fs.writeFileSync(file, this.lines.join('\n'));
        this.output.write(`Session saved to: ${file}\n`);
      });
      this.displayPrompt();
    },
  },
};

const terminalCommands = {
  editor: {
    help: 'Type several lines and evaluate them together',
    action() {
      this.editorMode = true;
      this.output.write('// Editor mode: Ctrl+D evaluates, Ctrl+C cancels\n');
      this.displayPrompt();
    },
  },
};

module.exports = { commands, terminalCommands };
