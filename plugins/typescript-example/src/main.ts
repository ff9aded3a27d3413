#!/usr/bin/env node
import { describe, generate } from "./provider";
import { serve } from "./serve";

serve(describe, generate);
