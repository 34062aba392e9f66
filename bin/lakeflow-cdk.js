#!/usr/bin/env node
require('../dist/library').command().runProcess();
